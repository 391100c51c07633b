<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>advise</groupId>
    <artifactId>advise</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>parallelizer</artifactId>
  <description>Turns findings into edits of the user's C, and verifies them.</description>

  <dependencies>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>advisor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>instrumenter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.16</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
