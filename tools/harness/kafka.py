"""Kafka on loopback: librdkafka's mock cluster, or a real broker. kcat is the outside client of both."""

import ctypes
import json
import shutil
import signal
import subprocess
import uuid
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from harness import ROOT
from harness.process import free_port
from harness.service import Service

KAFKA_VERSION = "3.9.1"
POM = f"""<project><modelVersion>4.0.0</modelVersion>
<groupId>winnow</groupId><artifactId>broker</artifactId><version>1</version><dependencies>
<dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId>
<version>{KAFKA_VERSION}</version></dependency>
<dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>1.7.36</version></dependency>
</dependencies></project>"""


class Cluster:
    brokers: str

    def kcat(self, *arguments: str) -> list[str]:
        return ["kcat", "-q", "-b", self.brokers, *arguments]

    def produce(self, topic: str, lines: bytes, *options: str) -> None:
        """One message a line. Returns once the brokers have acknowledged them all."""
        command = self.kcat("-P", "-t", topic, *options)
        subprocess.run(command, input=lines, capture_output=True, check=True, timeout=300)

    def read(self, topic: str, form: str = "%s") -> Iterator[bytes]:
        """All that the topic holds now, as kcat's format string shows each message."""
        command = self.kcat("-C", "-e", "-t", topic, "-X", "fetch.wait.max.ms=10", "-f", form + "\\n")
        with subprocess.Popen(command, stdout=subprocess.PIPE) as reader:
            yield from reader.stdout or ()

    def messages(self, topic: str) -> list[Any]:
        return [json.loads(line) for line in self.read(topic)]

    def count(self, topic: str, partitions: int) -> int:
        ends = [part for number in range(partitions) for part in ("-t", f"{topic}:{number}:-1")]
        listing = subprocess.run(self.kcat("-Q", *ends), capture_output=True, check=False, timeout=60).stdout
        return sum(int(line.split()[-1]) for line in listing.splitlines())


class MockKafka(Cluster):
    """In this process. It keeps only about 4 MB a partition."""

    PRODUCE = 0
    MESSAGE_TOO_LARGE = 10

    def __init__(self) -> None:
        self._library = library = ctypes.CDLL("librdkafka.so.1")
        for name in ("conf_new", "new", "mock_cluster_new"):
            getattr(library, f"rd_kafka_{name}").restype = ctypes.c_void_p
        library.rd_kafka_mock_cluster_bootstraps.restype = ctypes.c_char_p
        conf = ctypes.c_void_p(library.rd_kafka_conf_new())
        library.rd_kafka_conf_set(conf, b"log_level", b"0", None, ctypes.c_size_t(0))
        self._handle = ctypes.c_void_p(library.rd_kafka_new(0, conf, None, ctypes.c_size_t(0)))
        self._cluster = ctypes.c_void_p(library.rd_kafka_mock_cluster_new(self._handle, 1))
        self.brokers = library.rd_kafka_mock_cluster_bootstraps(self._cluster).decode()

    def create_topic(self, name: str, partitions: int = 1) -> None:
        self._library.rd_kafka_mock_topic_create(self._cluster, name.encode(), partitions, 1)

    def stop(self) -> None:
        self._library.rd_kafka_mock_broker_set_down(self._cluster, 1)

    def start(self) -> None:
        self._library.rd_kafka_mock_broker_set_up(self._cluster, 1)

    def fail_next(self, request: int, error: int) -> None:
        self._library.rd_kafka_mock_push_request_errors(self._cluster, request, ctypes.c_size_t(1), error)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._library.rd_kafka_mock_cluster_destroy(self._cluster)
        self._library.rd_kafka_destroy(self._handle)


def broker_jars() -> Path:
    """Fetches them from Maven Central on first use."""
    folder = ROOT / "build" / f"kafka-{KAFKA_VERSION}"
    if not (folder / "libs").exists():
        if not (shutil.which("mvn") and shutil.which("java")):
            raise FileNotFoundError("a real broker needs the packages maven and openjdk-17-jre-headless")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "pom.xml").write_text(POM)
        fetch = ["mvn", "-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=fetched"]
        subprocess.run(fetch, cwd=folder, check=True)
        (folder / "fetched").rename(folder / "libs")
    return folder / "libs"


class ApacheKafka(Cluster, Service):
    """One KRaft node. Topics are made on first use. A second port wants SASL/PLAIN."""

    PARTITIONS = 4
    stop_signal = signal.SIGKILL

    def __init__(self, host: str = "127.0.0.1") -> None:
        self.brokers = f"{host}:{free_port()}"
        self.sasl_brokers = f"{host}:{free_port()}"
        self.password = uuid.uuid4().hex
        # The optimising compiler costs more than a short run gains.
        self._java = ["java", "-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        self._java += ["-cp", f"{broker_jars()}/*", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"]
        super().__init__("kafka")
        self._settings = self.folder / "server.properties"

    def _create(self) -> None:
        controller = f"127.0.0.1:{free_port()}"
        clients = f"PLAINTEXT://{self.brokers},SASL_PLAINTEXT://{self.sasl_brokers}"
        login = "org.apache.kafka.common.security.plain.PlainLoginModule"
        settings = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"{clients},CONTROLLER://{controller}",
            "advertised.listeners": clients,
            "listener.security.protocol.map": (
                "PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT"
            ),
            "sasl.enabled.mechanisms": "PLAIN",
            "listener.name.sasl_plaintext.plain.sasl.jaas.config": (
                f'{login} required user_winnow="{self.password}";'
            ),
            "log.dirs": self.folder / "data",
            "num.partitions": self.PARTITIONS,
            "offsets.topic.num.partitions": 1,
            "offsets.topic.replication.factor": 1,
            "group.initial.rebalance.delay.ms": 0,
        }
        self._settings.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        cluster = urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", f"--config={self._settings}"]
        subprocess.run([*self._java, *tool], check=True, stdout=subprocess.DEVNULL)

    def _command(self) -> list[str]:
        return [*self._java, "kafka.Kafka", str(self._settings)]

    def _answers(self) -> bool:
        return (
            b"broker 1" in subprocess.run(self.kcat("-L", "-m", "2"), capture_output=True, check=False).stdout
        )

    def create_topic(self, name: str) -> None:
        def has_leaders() -> bool:
            listing = subprocess.run(self.kcat("-L", "-t", name), capture_output=True, check=False).stdout
            return listing.count(b"leader 1") == self.PARTITIONS

        assert self.process
        self.process.wait_for(has_leaders, timeout=60)
