"""Confluent's Python client as a producer and consumer of any event, for ConfluentProtocol."""

import json
import sys
from pathlib import Path

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Producer, TopicPartition
from confluent_kafka.schema_registry import Schema, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

PATIENCE = 60


def produce(kafka, registry, topic, schema, auto_register, events):
    encode = AvroSerializer(registry, Path(schema).read_text(), conf={"auto.register.schemas": auto_register == "true"})
    producer = Producer(kafka)
    faults = []
    for line in Path(events).read_text(encoding="utf-8").splitlines():
        value = encode(json.loads(line), SerializationContext(topic, MessageField.VALUE))
        producer.produce(topic, value, key="cam", headers={"trace": "t1"}, on_delivery=lambda e, _: faults.append(e))
    if producer.flush(PATIENCE) or any(faults):
        sys.exit(f"not delivered: {faults}")


def consume(kafka, registry, topic, schema):
    """Prints all that the topic holds, read with the schema in a file."""
    decode = AvroDeserializer(registry, Path(schema).read_text())
    consumer = Consumer(kafka | {"group.id": "peer", "enable.auto.commit": False, "enable.partition.eof": True})
    unread = set(consumer.list_topics(topic, timeout=PATIENCE).topics[topic].partitions)
    consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in unread])
    while unread:
        record = consumer.poll(PATIENCE)
        if record.error() and record.error().code() == KafkaError._PARTITION_EOF:
            unread.discard(record.partition())
        elif record.error():
            raise KafkaException(record.error())
        else:
            value = decode(record.value(), SerializationContext(topic, MessageField.VALUE))
            event = {"key": record.key(), "headers": dict(record.headers() or []), "value": value}
            print(json.dumps(event, default=lambda v: v.decode("latin-1") if isinstance(v, bytes) else v.isoformat()))
    consumer.close()


def register(_, registry, subject, schema):
    """Registers a schema with other white space than its file has, as an administrator's tool may."""
    registry.register_schema(subject, Schema(json.dumps(json.loads(Path(schema).read_text())), "AVRO"))


def protect(_, registry, subject):
    registry.set_compatibility(subject, "FULL_TRANSITIVE")


if __name__ == "__main__":
    brokers, url, verb, *arguments = sys.argv[1:]
    run = {"produce": produce, "consume": consume, "register": register, "protect": protect}[verb]
    run({"bootstrap.servers": brokers}, SchemaRegistryClient({"url": url}), *arguments)
