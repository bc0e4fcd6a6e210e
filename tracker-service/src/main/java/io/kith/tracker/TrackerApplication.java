package io.kith.tracker;

import io.kith.service.Service;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The tracker service. */
@SpringBootApplication(proxyBeanMethods = false)
public class TrackerApplication {
    public static final Service SERVICE =
            Service.of("tracker", TrackerApplication.class, Service.Part.DATABASE, Service.Part.GRPC_SERVER);

    public static void main(String[] args) {
        SERVICE.run(args);
    }
}
