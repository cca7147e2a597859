<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pintle-chart</artifactId>
  <description>Loads Helm charts, merges their values and renders them</description>

  <properties>
    <pintle.module>dev.pintle.chart</pintle.module>
    <pintle.bundled>tools.jackson.*:*,com.fasterxml.jackson.core:*,com.networknt:*,com.ethlo.time:*,org.snakeyaml:*,org.slf4j:*,com.exceptionfactory.jagged:*,org.apache.commons:*,commons-*:*</pintle.bundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-gotemplate</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>com.exceptionfactory.jagged</groupId>
      <artifactId>jagged-x25519</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-toml</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
  </dependencies>
</project>
