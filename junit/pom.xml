<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>pintle-junit</artifactId>
  <description>Shows each helm-unittest test of a chart as a JUnit test</description>

  <properties>
    <pintle.module>dev.pintle.junit</pintle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testing</artifactId>
    </dependency>
    <!-- The user's own JUnit, 5 or 6, brings it. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
