<?xml version="1.0" encoding="UTF-8"?>
<!-- The libraries of `cargo xtask lint java` and `cargo xtask test java`. Each profile is one class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>crdsmith</groupId>
  <artifactId>tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>pulumi</id>
      <dependencies>
        <dependency>
          <groupId>com.pulumi</groupId>
          <artifactId>pulumi</artifactId>
          <version>1.16.0</version>
        </dependency>
        <!-- Older than a generated pom.xml allows, as a program's own build can choose. A Patch must refuse it. -->
        <dependency>
          <groupId>com.pulumi</groupId>
          <artifactId>kubernetes</artifactId>
          <version>4.0.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>junit</id>
      <dependencies>
        <dependency>
          <groupId>org.junit.platform</groupId>
          <artifactId>junit-platform-console-standalone</artifactId>
          <version>1.14.2</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>lint</id>
      <dependencies>
        <dependency>
          <groupId>com.puppycrawl.tools</groupId>
          <artifactId>checkstyle</artifactId>
          <version>12.3.1</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
