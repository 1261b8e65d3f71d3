Rouse is under the Apache License 2.0, which is in the file LICENSE. This distribution also holds the software below,
unchanged and under its makers' terms. "Text" says where each licence stands in full. All the licences and notices that
a maker put in a jar are in licenses/, under the jar's name. The source code of each is in Maven Central, under the
coordinates given.

Most files in bin/ and etc/ come from Apache Karaf, some with changes. They are copyright The Apache Software
Foundation (https://www.apache.org/), where Karaf is developed, and under the Apache License 2.0. Karaf's notices are
in licenses/apache-karaf.

Pax Logging holds code by QOS.ch: SLF4J, whose MIT License is in licenses/org.apache.karaf.main, and Logback, whose
Eclipse Public License 1.0 is in licenses/pax-logging-logback.
<#-- The jars of these groups lack their licence's text, which another artifact has. -->
<#assign textsElsewhere = {
    "org.bouncycastle": "apache-karaf",
    "org.eclipse.platform": "org.eclipse.persistence.core",
    "org.jline": "apache-karaf",
    "org.slf4j": "org.apache.karaf.main"
}/>
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId}:${library.version}
    ${(library.name)!library.artifactId}<#if (library.organization.name)??>, by ${library.organization.name}</#if>
<#if library.url??>
    ${library.url}
</#if>
<#assign text = "LICENSE"/>
<#list library.licenses as license>
<#if !((license.name)!"")?matches("(?s).*(Apache|ALv2).*")>
<#assign text = "licenses/" + (textsElsewhere[library.groupId]!library.artifactId)/>
</#if>
    Licence: ${((license.name)!"")?trim}<#if license.url??> <${license.url?trim}></#if>
</#list>
    Text: ${text}
</#list>
