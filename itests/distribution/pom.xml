<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rouse</groupId>
    <artifactId>rouse-itests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>rouse-itests-distribution</artifactId>
  <name>Rouse :: Integration tests :: Distribution</name>
  <description>Black-box tests against the built archive.</description>

  <properties>
    <!-- Failsafe does not heed -DskipTests, so an install would run all of these. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
    <pax-jdbc.version>1.5.7</pax-jdbc.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-itests-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rouse</groupId>
      <artifactId>rouse-embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Has the archive built first. -->
      <groupId>io.rouse</groupId>
      <artifactId>rouse</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Has the archetype built first. -->
      <groupId>io.rouse</groupId>
      <artifactId>rouse-archetype</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Has those tests run first, or a parallel build would crowd both. -->
      <groupId>io.rouse</groupId>
      <artifactId>rouse-itests-engine</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- The stock Karaf that a test installs Rouse in. -->
      <groupId>org.apache.karaf</groupId>
      <artifactId>apache-karaf</artifactId>
      <version>${karaf.version}</version>
      <type>tar.gz</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- A test installs this bundle and the next two. -->
      <groupId>org.ops4j.pax.jdbc</groupId>
      <artifactId>pax-jdbc-config</artifactId>
      <version>${pax-jdbc.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.ops4j.pax.jdbc</groupId>
      <artifactId>pax-jdbc-pool-common</artifactId>
      <version>${pax-jdbc.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.servicemix.bundles</groupId>
      <artifactId>org.apache.servicemix.bundles.jasypt</artifactId>
      <version>1.9.3_1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.55.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>3.0.9</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Has the jar built that a test drops into deploy/. -->
      <groupId>io.rouse</groupId>
      <artifactId>rouse-examples-discovery-folder</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <forkCount>2</forkCount>
          <!-- So that the longest begin early, and none runs alone at the end. -->
          <runOrder>reversealphabetical</runOrder>
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <karaf.version>${karaf.version}</karaf.version>
            <archetype.version>${archetype.version}</archetype.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
