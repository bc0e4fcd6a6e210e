package io.kith.service;

import java.time.Clock;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Brings this module's beans into a service's context. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@ConfigurationPropertiesScan
class SharedParts {
    @Bean
    @Fallback
    Clock systemClock() {
        return Clock.systemUTC();
    }
}
