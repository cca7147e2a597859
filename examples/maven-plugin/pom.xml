<?xml version="1.0" encoding="UTF-8"?>
<!--
  mvn package                 tests the chart, and writes target/helm/greeter-1.10.0.tgz
  cosign generate-key-pair    once. The next command takes the key's password from COSIGN_PASSWORD
  mvn deploy                  also pushes the chart, and signs it
  mvn pintle:upgrade          installs it from the registry, if its signature is good
-->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>greeter</artifactId>
  <version>1.10</version>
  <packaging>pom</packaging>
  <description>Greets whoever calls</description>

  <properties>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <!-- A property, so that -Dpintle.registry can replace it. -->
    <pintle.registry>oci://registry.example.com/charts</pintle.registry>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.pintle</groupId>
        <artifactId>pintle-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <configuration>
          <chartValues>
            <value>image.tag=${project.version}</value>
          </chartValues>
          <!-- The <server> in settings.xml that holds the login. -->
          <serverId>charts</serverId>
          <cosignKey>cosign.key</cosignKey>
          <cosignPublicKey>cosign.pub</cosignPublicKey>
          <fromRegistry>true</fromRegistry>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>lint</goal>
              <goal>unittest</goal>
              <goal>validate</goal>
              <goal>package</goal>
              <goal>push</goal>
            </goals>
          </execution>
        </executions>
      </plugin>

      <!-- The chart is all that this project makes, so nothing goes to a Maven repository. -->
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
        <executions>
          <execution>
            <id>default-install</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-deploy-plugin</artifactId>
        <version>3.1.4</version>
        <executions>
          <execution>
            <id>default-deploy</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
