<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rouse</groupId>
    <artifactId>rouse-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rouse-discovery-webconfig</artifactId>
  <name>Rouse :: Web.config discovery</name>
  <description>Finds stores in trees of Web.config files.</description>

  <properties>
    <public-files>${project.basedir}/../../../shared/webconfig/real</public-files>
    <tests-without-files>**/PublicFilesTest.java</tests-without-files>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-spi</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>${tests-without-files}</exclude>
          </excludes>
          <systemPropertyVariables>
            <rouse.webconfig.real>${public-files}</rouse.webconfig.real>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Other projects' files are not kept in this repository, so their test runs only where they lie beside it. -->
      <id>public-files</id>
      <activation>
        <file>
          <exists>${basedir}/../../../shared/webconfig/real</exists>
        </file>
      </activation>
      <properties>
        <tests-without-files>none</tests-without-files>
      </properties>
    </profile>
  </profiles>
</project>
