package io.kith.service.grpc;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.grpc.server.autoconfigure.GrpcServerProperties;

/**
 * Makes the gRPC server listen exactly where it was told. Spring joins the address's host name to the port and parses
 * the two as a URI. That name comes from a reverse lookup, or is an IPv6 literal with no brackets, and where it does
 * not parse the server listens on every interface.
 */
final class LiteralListenAddress implements BeanPostProcessor {
    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof GrpcServerProperties properties && properties.getAddress() != null) {
            properties.setAddress(namedByItsLiteral(properties.getAddress()));
        }
        return bean;
    }

    static InetAddress namedByItsLiteral(InetAddress address) {
        // The JDK takes one pair of brackets off the name.
        String literal =
                address instanceof Inet6Address ? "[[" + address.getHostAddress() + "]]" : address.getHostAddress();
        try {
            return InetAddress.getByAddress(literal, address.getAddress());
        } catch (UnknownHostException e) {
            throw new IllegalStateException(e);
        }
    }
}
