package io.kith.service.rest;

import io.kith.service.database.Outages;
import java.util.Objects;
import org.apache.coyote.BadRequestException;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.FieldError;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.servlet.NoHandlerFoundException;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import tools.jackson.core.JacksonException;

/** Turns whatever a controller throws into a problem document. */
@RestControllerAdvice
class ProblemAnswers extends ResponseEntityExceptionHandler {
    @ExceptionHandler
    ResponseEntity<ProblemDetail> answer(Exception failure) {
        if (failure instanceof Problem problem) {
            return answer(problem.status(), problem.getMessage());
        }
        if (Outages.caused(failure)) {
            return answer(HttpStatus.SERVICE_UNAVAILABLE, Outages.MESSAGE);
        }
        if (failure instanceof InvalidParameterException) {
            return answer(HttpStatus.BAD_REQUEST, "The query is not percent-encoded UTF-8");
        }
        if (failure instanceof BadRequestException) {
            return answer(HttpStatus.BAD_REQUEST, "The request's body was cut short");
        }
        logger.error("A request failed", failure);
        return answer(HttpStatus.INTERNAL_SERVER_ERROR, "The service failed; its log has the cause");
    }

    private static ResponseEntity<ProblemDetail> answer(HttpStatus status, @Nullable String detail) {
        ResponseEntity.BodyBuilder answer =
                ResponseEntity.status(status).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (status == HttpStatus.SERVICE_UNAVAILABLE) {
            answer.header(HttpHeaders.RETRY_AFTER, "1");
        }
        return answer.body(ProblemDetail.forStatusAndDetail(status, detail));
    }

    @Override
    protected @Nullable ResponseEntity<Object> handleExceptionInternal(
            Exception failure, @Nullable Object body, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        String detail = plainerCause(failure);
        return super.handleExceptionInternal(
                failure,
                detail == null ? body : ProblemDetail.forStatusAndDetail(status, detail),
                headers,
                status,
                request);
    }

    /** Null where Spring's own words name the cause. */
    private static @Nullable String plainerCause(Exception failure) {
        if (failure instanceof HttpMessageNotReadableException) {
            return failure.getCause() instanceof JacksonException json
                    ? JsonFaults.describe(json)
                    : "The request needs a JSON body";
        }
        if (failure instanceof HttpMediaTypeNotSupportedException wrong
                && !wrong.getSupportedMediaTypes().isEmpty()) {
            return "Content-Type must be " + wrong.getSupportedMediaTypes().get(0) + ", and is "
                    + Objects.toString(wrong.getContentType(), "missing");
        }
        if (failure instanceof HttpRequestMethodNotSupportedException wrong) {
            return wrong.getMethod() + " is not allowed here; use "
                    + wrong.getHeaders().getFirst(HttpHeaders.ALLOW);
        }
        if (failure instanceof NoResourceFoundException || failure instanceof NoHandlerFoundException) {
            return "There is no such path; /v3/api-docs lists this service's calls";
        }
        if (failure instanceof MethodArgumentNotValidException invalid && invalid.getFieldError() != null) {
            FieldError field = invalid.getFieldError();
            return "'" + field.getField() + "' "
                    + (field.isBindingFailure()
                            ? "cannot be '" + field.getRejectedValue() + "'"
                            : field.getDefaultMessage());
        }
        if (failure instanceof TypeMismatchException mismatch) {
            return "'" + mismatch.getPropertyName() + "' cannot be '" + mismatch.getValue() + "'";
        }
        return null;
    }
}
