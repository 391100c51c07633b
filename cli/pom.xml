<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>advise</groupId>
    <artifactId>advise</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>Arguments, wiring and the packaged distribution.</description>

  <properties>
    <!-- The launcher of a checkout needs only target/dist, and sets this to "none". -->
    <tarball.phase>package</tarball.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>cu-graph</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>profiler-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>instrumenter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>advisor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>advise</groupId>
      <artifactId>reports</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-cli</groupId>
      <artifactId>commons-cli</artifactId>
      <version>1.11.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- sun.misc.Signal is the only way to tell Ctrl-C from SIGTERM; no annotation silences its warning. -->
            <arg>-XDignore.symbol.file</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>advise.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <id>dist</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>dist</finalName>
              <formats>dir</formats>
              <descriptors>src/main/assembly/dist.xml</descriptors>
            </configuration>
          </execution>
          <execution>
            <id>tarball</id>
            <phase>${tarball.phase}</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>advise-${project.version}</finalName>
              <descriptors>src/main/assembly/tarball.xml</descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The *IT classes run real builds through the unpacked tarball. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <advise.tarball>${project.build.directory}/advise-${project.version}.tar.gz</advise.tarball>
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
