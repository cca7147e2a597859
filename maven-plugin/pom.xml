<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>pintle-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <description>Tests, packages, signs, pushes and installs Helm charts in a Maven build, with no Helm binary</description>

  <prerequisites>
    <maven>${maven.api.version}</maven>
  </prerequisites>

  <properties>
    <maven.api.version>3.8.7</maven.api.version>
    <plugin-tools.version>3.15.2</plugin-tools.version>
    <pintle.module>dev.pintle.maven</pintle.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-builds</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
      <!-- Its old versions would win over those that commons-compress needs. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-lang3</artifactId>
        </exclusion>
        <exclusion>
          <groupId>commons-io</groupId>
          <artifactId>commons-io</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>pintle</goalPrefix>
          <extractors>java-annotations</extractors>
          <!-- No dependency has goals, and reading them all takes seconds. -->
          <mojoDependencies>none:none</mojoDependencies>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <pintle.version>${project.version}</pintle.version>
            <pintle.localRepository>${settings.localRepository}</pintle.localRepository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
