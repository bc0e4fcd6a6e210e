<?xml version="1.0" encoding="UTF-8"?>
<!-- What a game's build sees. The jar holds gRPC, Netty, protobuf, Guava and Resilience4j, under io.kith.shaded. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.kith</groupId>
  <artifactId>peer-agent</artifactId>
  <version>@project.version@</version>
  <name>Kith peer agent</name>
  <description>@project.description@</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
    <license>
      <name>BSD-3-Clause</name>
      <url>https://opensource.org/license/bsd-3-clause</url>
      <comments>For the copy of protobuf-java</comments>
    </license>
  </licenses>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>@jspecify.version@</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>@slf4j.version@</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
