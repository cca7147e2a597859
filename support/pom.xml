<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pintle</groupId>
    <artifactId>pintle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>pintle-support</artifactId>
  <description>TLS, proxies, JSON and threads for Pintle's modules that talk to servers. It has no public API</description>

  <properties>
    <pintle.module>dev.pintle.support</pintle.module>
    <pintle.bundled>tools.jackson.core:*,org.apache.httpcomponents.core5:*</pintle.bundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-gotemplate</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pintle</groupId>
      <artifactId>pintle-testbed</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The javadoc tool writes nothing for a module with no public API, so its Javadoc jar is one page that says so. -->
    <profile>
      <id>sources-and-javadoc</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <id>javadoc</id>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <classifier>javadoc</classifier>
                  <classesDirectory>src/main/apidocs</classesDirectory>
                  <archive combine.self="override"/>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
