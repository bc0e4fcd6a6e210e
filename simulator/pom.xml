<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>simulator</artifactId>
  <description>Virtual clock and network, workloads, measures, baselines and reports</description>

  <dependencies>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>peer-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>tracker-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>relay-gateway</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>contribution-ledger-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>social-graph-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
