<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>pintle-sigstore</artifactId>
  <description>cosign signatures and attestations for charts in registries</description>

  <properties>
    <pintle.module>dev.pintle.sigstore</pintle.module>
    <pintle.bundled>dev.sigstore:*,com.google.api.grpc:*,com.google.code.gson:*,com.google.guava:*,com.google.http-client:*,com.google.protobuf:*,com.google.re2j:*,io.github.erdtman:*,io.grpc:*,io.opencensus:*,org.apache.httpcomponents:*,commons-codec:*,commons-logging:*,tools.jackson.core:jackson-core</pintle.bundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-repository</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sigstore</groupId>
      <artifactId>sigstore-java</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
  </dependencies>
</project>
