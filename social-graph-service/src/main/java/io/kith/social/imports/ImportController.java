package io.kith.social.imports;

import io.kith.service.rest.Problem;
import io.kith.social.files.FriendsFile;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Friends and blocks")
class ImportController {
    /** Each holds a connection for as long as its upload lasts. */
    private static final int IMPORTS_AT_ONCE = 2;

    private static final int PATIENCE_SECONDS = 5;

    private final Semaphore imports = new Semaphore(IMPORTS_AT_ONCE, true);
    private final Importer importer;

    ImportController(Importer importer) {
        this.importer = importer;
    }

    @Operation(
            summary = "Add all of a file's friendships, or none",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(mediaType = "text/csv", schema = @Schema(type = "string"))))
    @PostMapping(
            path = "/v1/friendships/import",
            consumes = {"text/csv", "text/plain", "text/tab-separated-values"})
    Importer.Imported importFriendships(HttpServletRequest request)
            throws IOException, SQLException, InterruptedException {
        InputStream file = new Upload(request.getInputStream(), request.getContentLengthLong());
        if (!imports.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new Problem(HttpStatus.TOO_MANY_REQUESTS, "At most " + IMPORTS_AT_ONCE + " imports can run at once");
        }
        try {
            return importer.add(file);
        } catch (FriendsFile.MalformedException malformed) {
            throw Problem.badRequest(malformed.getMessage() + ". Nothing was imported");
        } finally {
            imports.release();
        }
    }
}
