package io.kith.ledger;

import io.kith.service.Service;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.scheduling.annotation.EnableScheduling;

/** The contribution ledger service. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableScheduling
public class LedgerApplication {
    public static final Service SERVICE =
            Service.of("ledger", LedgerApplication.class, Service.Part.DATABASE, Service.Part.GRPC_SERVER);

    public static void main(String[] args) {
        SERVICE.run(args);
    }
}
