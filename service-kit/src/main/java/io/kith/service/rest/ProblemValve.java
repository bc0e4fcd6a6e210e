package io.kith.service.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Writes the errors that arise before a controller is chosen, in Tomcat or in a filter, as problem documents. */
final class ProblemValve extends ErrorReportValve {
    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String detail = detail(status, response.getMessage());
        try {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.setCharacterEncoding(UTF_8);
            Writer body = response.getReporter();
            if (body != null) {
                body.write(JsonMapper.shared()
                        .writeValueAsString(
                                Map.of("status", status.value(), "title", status.getReasonPhrase(), "detail", detail)));
                response.finishResponse();
            }
        } catch (IOException callerLeft) {
            getContainer().getLogger().debug("An error could not be sent", callerLeft);
        }
    }

    private static String detail(HttpStatus status, @Nullable String message) {
        if (status == HttpStatus.BAD_REQUEST) {
            return "The request is not valid HTTP: its headers must fit in 8 KiB, and its path be percent-encoded UTF-8 with no NUL";
        }
        return message == null || message.isEmpty() || status.is5xxServerError() ? status.getReasonPhrase() : message;
    }
}
