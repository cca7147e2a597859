<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pintle-repository</artifactId>
  <description>Chart repositories, OCI registries and chart dependencies</description>

  <properties>
    <pintle.module>dev.pintle.repository</pintle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-chart</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpg-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
  </dependencies>
</project>
