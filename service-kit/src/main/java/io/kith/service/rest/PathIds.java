package io.kith.service.rest;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/** Checks every variable of a controller's path as an id. */
final class PathIds implements HandlerInterceptor {
    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        // Spring would drop what follows a bare semicolon, and so act on another player.
        if (request.getRequestURI().indexOf(';') >= 0) {
            throw Problem.badRequest("Write ';' in a path as %3B");
        }
        if (request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> variables) {
            variables.forEach((name, id) -> Problem.requireId(name.toString(), id.toString()));
        }
        return true;
    }
}
