package dev.shapeline.line.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.testing.Http;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OtherSitesTest {
    private static List<String> served(String stated, String... names) throws IOException {
        List<String> served = new ArrayList<>();
        try (HttpServer server = new HttpServer(
                "HTTP", "127.0.0.1", 0, stated, config -> config.routes.get("/drawing", ctx -> ctx.result("secret")))) {
            for (String name : names) {
                if (Http.status("GET", server.url() + "/drawing", "", "Host: " + name) == 200) {
                    served.add(name);
                }
            }
        }
        return served;
    }

    @Test
    void onLoopbackOnlyNamesThatNoSiteCanOwnAreServed() throws IOException {
        assertThat(served(
                        "",
                        "127.0.0.1:80",
                        "LocalHost:9000",
                        "[::1]:8080",
                        "other.example",
                        "other.example:8080",
                        "localhost.other.example",
                        "127.0.0.1.other.example"))
                .containsExactly("127.0.0.1:80", "LocalHost:9000", "[::1]:8080");
    }

    @Test
    void aProxysNameCanBeStated() throws IOException {
        assertThat(served(
                        "Line3.plant.example, pc:443", "line3.plant.example.:443", "pc", "localhost", "plant.example"))
                .containsExactly("line3.plant.example.:443", "pc", "localhost");
        assertThat(served("*", "other.example")).hasSize(1);
    }
}
