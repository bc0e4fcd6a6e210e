package io.kith.sample;

import io.kith.service.Service;
import io.kith.service.testing.TestDatabase;
import io.kith.service.testing.TestService;
import java.util.Map;

/** The running sample service that most tests share. */
final class Sample {
    static final Cable DATABASE = new Cable(TestDatabase.shared());
    static final TestService SERVICE = TestService.start(
            SampleApplication.service(Service.Part.DATABASE, Service.Part.GRPC_SERVER),
            Map.of("spring.datasource.url", DATABASE.url(), "kith.open-paths", "/console/**"));

    private Sample() {}
}
