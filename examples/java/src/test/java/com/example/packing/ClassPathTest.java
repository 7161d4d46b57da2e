package com.example.packing;

import static org.junit.jupiter.api.Assertions.assertNull;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "kafka/server/KafkaRaftServer.class",
                "org/eclipse/jetty/server/Server.class",
                "io/netty/channel/Channel.class",
                "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
                "simplelogger.properties"
            })
    void theLibraryBringsNoBrokerServerOrLogging(String resource) {
        assertNull(getClass().getClassLoader().getResource(resource));
    }
}
