<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Only compiles and lints the benchmarks. The script beside this file runs them</description>

  <properties>
    <!-- A benchmark is a class in no package. A load that fails is noticed by the count of what arrives. -->
    <error-prone.flags>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF -Xep:FutureReturnValueIgnored:OFF</error-prone.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>.</sourceDirectory>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
