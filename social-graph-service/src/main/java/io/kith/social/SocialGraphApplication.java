package io.kith.social;

import io.kith.service.Service;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** The social graph service. */
@SpringBootApplication(proxyBeanMethods = false)
public class SocialGraphApplication {
    public static final Service SERVICE =
            Service.of("social-graph", SocialGraphApplication.class, Service.Part.DATABASE, Service.Part.GRPC_SERVER);

    public static void main(String[] args) {
        SERVICE.run(args);
    }
}
