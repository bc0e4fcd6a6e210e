<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sidecar</artifactId>
  <description>The agent as a process, for games outside the JVM</description>

  <properties>
    <start-class>io.kith.sidecar.Sidecar</start-class>
    <runtime>${project.build.directory}/runtime</runtime>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kith</groupId>
      <artifactId>peer-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addClasspath>true</addClasspath>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>runtime</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${runtime}"/>
                <exec executable="${java.home}/bin/jlink" failonerror="true">
                  <arg line="-J-XX:TieredStopAtLevel=1 --no-header-files --no-man-pages --strip-java-debug-attributes"/>
                  <arg line="--add-modules java.base,java.logging,jdk.crypto.ec,jdk.unsupported --output"/>
                  <arg file="${runtime}"/>
                </exec>
                <!-- The JDK's own classes, parsed ahead of time. -->
                <exec executable="${runtime}/bin/java" failonerror="true">
                  <arg line="-Xshare:dump -XX:+UseSerialGC -Xlog:disable"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <finalName>kith-sidecar-${project.version}</finalName>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
