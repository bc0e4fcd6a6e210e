package io.kith.social.imports;

import io.kith.service.rest.Problem;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.springframework.http.HttpStatus;

/** A request's body, refused as soon as it is known to be past the limit. */
final class Upload extends FilterInputStream {
    private static final long MOST_BYTES = 1L << 30;

    private long bytesRead;

    Upload(InputStream body, long declaredBytes) {
        super(body);
        check(declaredBytes);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        bytesRead += Math.max(count, 0);
        check(bytesRead);
        return count;
    }

    private static void check(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, "An import may be at most 1 GiB; split the file");
        }
    }
}
