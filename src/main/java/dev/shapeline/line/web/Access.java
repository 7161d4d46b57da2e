package dev.shapeline.line.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** Who may write: whoever has the line's token, and nobody while there is none. */
public final class Access {
    private static final String SCHEME = "Bearer ";

    /** A digest, so that the time of a comparison tells nothing of the token's length either. */
    private final byte @Nullable [] expected;

    public Access(String token) {
        expected = token.isEmpty() ? null : digest(token);
    }

    /** Whether anyone can write at all. */
    public boolean isOpen() {
        return expected != null;
    }

    /** Ends a request with 401 unless it bears the token. */
    public void require(Context request) {
        String header = requireNonNullElse(request.header(Header.AUTHORIZATION), "");
        boolean bearer = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
        if (expected != null
                && bearer
                && MessageDigest.isEqual(
                        digest(header.substring(SCHEME.length()).strip()), expected)) {
            return;
        }
        request.header(Header.WWW_AUTHENTICATE, "Bearer");
        throw new UnauthorizedResponse(
                expected == null
                        ? "this line only reads: the setting http.token lets it be written to"
                        : bearer ? "the token is wrong" : "send the header Authorization: Bearer TOKEN");
    }

    private static byte[] digest(String token) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
