package io.kith.service.keys;

import io.kith.protocol.ticket.Notary;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Reads the keys before anything else starts, and makes beans of {@link ApiKeys} and the {@link Notary}. */
public final class KeyLoader implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ApiKeys apiKeys = new ApiKeys(context.getEnvironment(), System::nanoTime);
        KeyList signing = new KeyList(context.getEnvironment(), "kith.signing-keys", Notary.SHORTEST_SECRET);
        context.getBeanFactory().registerSingleton("apiKeys", apiKeys);
        context.getBeanFactory().registerSingleton("notary", new Notary(signing.readAtLeastOne()));
    }
}
