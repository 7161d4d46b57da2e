#!/usr/bin/env python3
"""A camera on a Shapeline line: send each part's outline, wait for its answer, and act on its bin."""

import argparse
import json
import sys
import time
from datetime import datetime, timezone
from pathlib import Path

from confluent_kafka import Consumer, KafkaException, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

SCHEMA = Path(__file__).resolve().parent.parent / "schemas" / "contour.avsc"
PATIENCE = 30  # Seconds to wait for Kafka.


def registered_id(registry, subject, schema):
    """The id of this very schema. Never use.latest.version: that may be another camera's, without holes or scale."""
    for number in registry.get_versions(subject):
        version = registry.get_version(subject, number)
        if json.loads(version.schema.schema_str) == json.loads(schema):
            return version.schema_id
    sys.exit(f"{subject} lacks {SCHEMA.name}: start the service first, or have the file registered")


class Line:
    def __init__(self, brokers, registry_url, prefix, auto_register):
        self.contours = f"{prefix}-contours"
        registry = SchemaRegistryClient({"url": registry_url})
        schema = SCHEMA.read_text(encoding="utf-8")
        lookup = {"auto.register.schemas": auto_register}
        if not auto_register:
            lookup["use.schema.id"] = registered_id(registry, f"{self.contours}-value", schema)
        self.encode = AvroSerializer(registry, schema, conf=lookup)
        self.decode = AvroDeserializer(registry)
        kafka = {"bootstrap.servers": brokers, "message.max.bytes": 4 << 20}
        self.producer = Producer(kafka | {"linger.ms": 0, "enable.idempotence": True, "compression.type": "zstd"})
        self.consumer = Consumer(kafka | {"group.id": "camera", "enable.auto.commit": False})

        # Find the ends of both output topics before sending anything, so that no answer can slip past.
        ends = []
        for topic in (f"{prefix}-matches", f"{prefix}-dead-letters"):
            found = self.consumer.list_topics(topic, timeout=PATIENCE).topics[topic]
            if found.error:
                raise KafkaException(found.error.code(), f"{topic}: {found.error.str()}")
            for partition in found.partitions:
                _, end = self.consumer.get_watermark_offsets(TopicPartition(topic, partition), timeout=PATIENCE)
                ends.append(TopicPartition(topic, partition, end))
        self.consumer.assign(ends)

    def ask(self, contour, seconds):
        """The contour's Match or DeadLetter, or None if neither came in time."""
        deadline = time.monotonic() + seconds
        value = self.encode(contour, SerializationContext(self.contours, MessageField.VALUE))
        receipts = []
        self.producer.produce(self.contours, value, key="camera-1", on_delivery=lambda _, sent: receipts.append(sent))
        self.producer.flush(PATIENCE)
        if not receipts or receipts[0].error():
            raise KafkaException(receipts[0].error() if receipts else "Kafka did not take the contour")

        # An outcome names the record that it is for. This passes over duplicates, and other cameras' parts.
        source = {"topic": self.contours, "partition": receipts[0].partition(), "offset": receipts[0].offset()}
        while (left := deadline - time.monotonic()) > 0:
            record = self.consumer.poll(left)
            if record is not None and not record.error():
                outcome = self.decode(record.value(), SerializationContext(record.topic(), MessageField.VALUE))
                if outcome["source"] == source:
                    return outcome if time.monotonic() < deadline else None
        return None


def action(outcome):
    """A gate acts on the bin alone. Bin 0, a dead letter and silence all reject the part."""
    if outcome is None:
        return "reject: no answer in time"
    if outcome.get("bin", 0) != 0:
        return f"bin {outcome['bin']}"
    return f"reject: {outcome.get('verdict', 'dead letter')}: {outcome['reason'] or 'no recipe gives it a bin'}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outlines", type=argparse.FileType(encoding="utf-8-sig"), help="JSON lines with id and points")
    parser.add_argument("--bootstrap-servers", default="127.0.0.1:9092")
    parser.add_argument("--schema-registry", default="http://127.0.0.1:8081")
    parser.add_argument("--topic-prefix", default="shapeline")
    parser.add_argument("--no-auto-register", action="store_true", help="only read from the registry")
    parser.add_argument("--deadline", type=float, default=2, help="seconds that a part takes to reach the gate")
    args = parser.parse_args()

    line = Line(args.bootstrap_servers, args.schema_registry, args.topic_prefix, not args.no_auto_register)
    unanswered = 0
    for trigger, text in enumerate(filter(str.strip, args.outlines)):
        # Your vision code goes here. OpenCV's findContours gives the points: contour[:, 0].tolist().
        contour = json.loads(text)
        contour |= {"capturedAt": datetime.now(timezone.utc), "attributes": {"trigger": str(trigger)}}
        outcome = line.ask(contour, args.deadline)
        print(f"{contour['id']}: {action(outcome)}", flush=True)
        unanswered += outcome is None or "verdict" not in outcome
    line.consumer.close()
    return 1 if unanswered else 0


if __name__ == "__main__":
    sys.exit(main())
