package io.kith.service.rest;

import io.kith.service.keys.ApiKeys;
import io.kith.service.keys.Bearer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.PathContainer;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** Turns away every request that lacks a good API key, but for reads of the few paths that are open. */
@Component
@Order(0)
class KeyFilter extends OncePerRequestFilter {
    private static final List<String> ALWAYS_OPEN =
            List.of("/actuator/health/**", "/actuator/prometheus", "/v3/api-docs");

    private final ApiKeys keys;
    private final List<PathPattern> open;

    KeyFilter(ApiKeys keys, RestSettings settings) {
        this.keys = keys;
        this.open = Stream.concat(ALWAYS_OPEN.stream(), settings.openPaths().stream())
                .map(PathPatternParser.defaultInstance::parse)
                .toList();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        boolean reads = request.getMethod().equals("GET") || request.getMethod().equals("HEAD");
        Optional<String> key = Bearer.credentialIn(request.getHeader(HttpHeaders.AUTHORIZATION));
        ApiKeys.Access access = key.map(keys::accessOf).orElse(ApiKeys.Access.NONE);
        response.setHeader("X-Content-Type-Options", "nosniff");
        if (access == ApiKeys.Access.FULL || (reads && (access == ApiKeys.Access.READ || isOpen(request)))) {
            chain.doFilter(request, response);
        } else if (access == ApiKeys.Access.READ) {
            response.sendError(HttpStatus.FORBIDDEN.value(), "This key is read-only: it allows GET alone");
        } else {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            response.sendError(
                    HttpStatus.UNAUTHORIZED.value(),
                    key.isPresent()
                            ? "The bearer credential is not one of this service's API keys"
                            : "Send an API key in the header 'Authorization: Bearer <key>'");
        }
    }

    /** Matches the path as it was sent, which is also what chooses the controller. */
    private boolean isOpen(HttpServletRequest request) {
        PathContainer path = PathContainer.parsePath(request.getRequestURI());
        return open.stream().anyMatch(pattern -> pattern.matches(path));
    }
}
