package dev.shapeline.line.web.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.line.web.page.change.TeachingForm;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import org.apache.kafka.common.KafkaException;

/** How the page's routes answer: under its content policy, and when they fail, with a sentence in plain text. */
final class PageResponses {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

    private PageResponses() {}

    /** Writes a reply into an empty object. */
    interface Body {
        void write(Context http, ObjectNode reply) throws IOException;
    }

    static Handler json(Body body) {
        return http -> {
            ObjectNode reply = JsonNodeFactory.instance.objectNode();
            try {
                body.write(http, reply);
                guarded(http, "application/json").result(reply.toString());
            } catch (HttpResponseException e) {
                fail(http, e.getStatus(), e);
            } catch (Lesson.MisfitException e) {
                fail(http, HttpStatus.UNPROCESSABLE_CONTENT.getCode(), e);
            } catch (IllegalArgumentException | UnusableShapeException e) {
                fail(http, HttpStatus.BAD_REQUEST.getCode(), e);
            } catch (InputException e) {
                fail(
                        http,
                        (e.kind() == InputException.Kind.TOO_LARGE
                                        ? HttpStatus.CONTENT_TOO_LARGE
                                        : HttpStatus.BAD_REQUEST)
                                .getCode(),
                        e);
            } catch (GalleryClient.StaleException e) {
                fail(http, HttpStatus.CONFLICT.getCode(), e);
            } catch (ClusterException | RegistryException | KafkaException e) {
                fail(http, HttpStatus.SERVICE_UNAVAILABLE.getCode(), e);
            }
        };
    }

    /** One of the resources beside this class. */
    static Handler file(String name, String type) {
        return http -> guarded(http, type).result(requireNonNull(PageResponses.class.getResourceAsStream(name), name));
    }

    /** A parameter of the query, or the empty text. */
    static String text(Context http, String name) {
        return requireNonNullElse(http.queryParam(name), "");
    }

    static long number(Context http, String name) {
        if (!text(http, name).matches("-?\\d{1,18}")) {
            throw new IllegalArgumentException(name + " must be a whole number");
        }
        return Long.parseLong(text(http, name));
    }

    private static void fail(Context http, int status, RuntimeException fault) {
        guarded(http, "text/plain").status(status).result(TeachingForm.inItsWords(String.valueOf(fault.getMessage())));
    }

    private static Context guarded(Context http, String type) {
        return http.contentType(type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
    }
}
