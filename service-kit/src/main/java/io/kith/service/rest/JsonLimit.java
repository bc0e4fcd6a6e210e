package io.kith.service.rest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Refuses a request body of more than 4 MiB before parsing it. A controller that streams its body sets its own limit. */
@ControllerAdvice
class JsonLimit extends RequestBodyAdviceAdapter {
    private static final int MOST_BYTES = 4 << 20;

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public HttpInputMessage beforeBodyRead(
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter)
            throws IOException {
        check(message.getHeaders().getContentLength());
        byte[] body = message.getBody().readNBytes(MOST_BYTES + 1);
        check(body.length);
        return new HttpInputMessage() {
            @Override
            public InputStream getBody() {
                return new ByteArrayInputStream(body);
            }

            @Override
            public HttpHeaders getHeaders() {
                return message.getHeaders();
            }
        };
    }

    private static void check(long bytes) {
        if (bytes > MOST_BYTES) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, "A JSON request may be at most 4 MiB");
        }
    }
}
