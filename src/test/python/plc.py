"""A PLC played by asyncua. Each line of input is a JSON array, a method of Plc and its arguments, and gets one line of JSON."""

import asyncio
import json
import logging
import math
import sys
from datetime import datetime
from pathlib import Path

from asyncua import Client, ua
from asyncua.crypto import security_policies
from asyncua.crypto.cert_gen import setup_self_signed_certificate
from cryptography.x509.oid import ExtendedKeyUsageOID

URI = "urn:test:plc"


def plain(value):
    if isinstance(value, list):
        return [plain(one) for one in value]
    if isinstance(value, float) and math.isnan(value):
        return "NaN"
    return value.isoformat() if isinstance(value, datetime) else value


class Plc:
    def __init__(self):
        self.client = None
        self.paths, self.seen, self.heard = {}, {}, []

    async def connect(self, url, folder=None, user=None, password=None, policy="Basic256Sha256", mode="SignAndEncrypt"):
        self.client = client = Client(url, timeout=60, watchdog_intervall=3600)
        client.application_uri = URI
        if folder:
            key, certificate = Path(folder, "key.pem"), Path(folder, "plc.der")
            await setup_self_signed_certificate(key, certificate, URI, "plc", [ExtendedKeyUsageOID.CLIENT_AUTH], {})
            await client.set_security(
                getattr(security_policies, "SecurityPolicy" + policy),
                str(certificate),
                str(key),
                mode=ua.MessageSecurityMode[mode],
            )
        if user:
            client.set_user(user)
            client.set_password(password)
        await client.connect()
        self.namespace = await client.get_namespace_index("urn:shapeline")
        return "connected"

    async def endpoints(self, url):
        found = await Client(url, timeout=60).connect_and_get_server_endpoints()
        return sorted({f"{e.SecurityMode.name} {token.TokenType.name}" for e in found for token in e.UserIdentityTokens})

    async def node(self, path):
        names = f"Shapeline/{path}".strip("/").split("/")
        return await self.client.nodes.objects.get_child([f"{self.namespace}:{name}" for name in names])

    async def read(self, *paths):
        return plain(await self.client.read_values([await self.node(path) for path in paths]))

    async def write(self, path, value):
        await (await self.node(path)).write_value(value)
        return "Good"

    async def mistyped(self, path=""):
        """The variables whose value is not of the type that they state."""
        wrong = []
        for child in await (await self.node(path)).get_children():
            name = f"{path}/{(await child.read_browse_name()).Name}".strip("/")
            if await child.read_node_class() == ua.NodeClass.Object:
                wrong += await self.mistyped(name)
            elif (await child.read_data_value()).Value.VariantType != await child.read_data_type_as_variant_type():
                wrong.append(name)
        return wrong

    async def subscribe(self, *paths):
        """To these variables, or with none to the events."""
        subscription = await self.client.create_subscription(20, self)
        self.paths = {await self.node(path): path for path in paths}
        if paths:
            await subscription.subscribe_data_change(list(self.paths))
        else:
            kind = await self.client.nodes.base_event_type.get_child(f"{self.namespace}:ResultReadyEventType")
            await subscription.subscribe_events(await self.node(""), kind)
        return "subscribed"

    def datachange_notification(self, node, value, _):
        self.seen[self.paths[node]] = plain(value)

    def event_notification(self, event):
        self.heard.append({name: getattr(event, name) for name in ("PartId", "ProductId", "InternalRecipeId", "Bin")})

    async def values(self):
        return self.seen

    async def events(self):
        return self.heard


async def main():
    logging.disable()
    plc = Plc()
    while line := await asyncio.to_thread(sys.stdin.readline):
        name, *arguments = json.loads(line)
        try:
            answer = await getattr(plc, name)(*arguments)
        except (ua.UaError, OSError) as fault:
            answer = f"{type(fault).__name__}: {fault}"
        print(json.dumps(answer), flush=True)


asyncio.run(main())
