package io.kith.service;

import io.kith.service.keys.KeyLoader;
import io.kith.service.settings.SettingException;
import io.kith.service.tls.TlsSwitch;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.context.support.StandardServletEnvironment;

/**
 * One of Kith's services, ready to be started.
 *
 * @param name names its settings ({@code <name>.yaml}), its migrations ({@code db/<name>/}), its static files
 *     ({@code static/<name>/}) and, with {@code _} for {@code -}, its schema
 * @param application its {@code @SpringBootApplication} class
 * @param parts what it has beside REST; the others stay off even where their libraries are on the classpath
 */
public record Service(String name, Class<?> application, Set<Part> parts) {
    /** Something that not every service has. */
    public enum Part {
        DATABASE,
        GRPC_SERVER
    }

    public static Service of(String name, Class<?> application, Part... parts) {
        return new Service(name, application, Set.of(parts));
    }

    /** Runs the service as the process's own, until SIGTERM or Ctrl-C stops it gracefully. */
    public void run(String... args) {
        launcher().run(args);
    }

    /** Starts the service, which the caller must close. {@code settings} win over every other source. */
    public RunningService start(Map<String, ?> settings) {
        ConfigurableEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("given", new HashMap<>(settings)));
        SpringApplication launcher = launcher();
        launcher.setEnvironment(environment);
        launcher.setRegisterShutdownHook(false);
        try (LoggingTurn turn = new LoggingTurn()) {
            launcher.addInitializers(context -> turn.close());
            return new RunningService(launcher.run());
        }
    }

    private SpringApplication launcher() {
        SpringApplication launcher = new SpringApplication(application, SharedParts.class);
        launcher.setMainApplicationClass(application);
        launcher.setDefaultProperties(defaults());
        launcher.addInitializers(new KeyLoader(), new TlsSwitch(), this::requireDatabase);
        return launcher;
    }

    private void requireDatabase(ConfigurableApplicationContext context) {
        if (parts.contains(Part.DATABASE)
                && !context.getEnvironment()
                        .getProperty("spring.datasource.url", "")
                        .startsWith("jdbc:postgresql:")) {
            throw new SettingException("Set spring.datasource.url, as jdbc:postgresql://HOST:PORT/DATABASE");
        }
    }

    private Properties defaults() {
        YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(
                new ClassPathResource("defaults.yaml", Service.class),
                new ClassPathResource(
                        parts.contains(Part.DATABASE) ? "database.yaml" : "no-database.yaml", Service.class));
        Properties defaults = Objects.requireNonNull(yaml.getObject());
        defaults.put("spring.application.name", name);
        defaults.put("spring.config.name", name);
        defaults.put("spring.grpc.server.enabled", parts.contains(Part.GRPC_SERVER));
        defaults.put("kith.schema", name.replace('-', '_'));
        return defaults;
    }
}
