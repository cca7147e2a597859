pluginManagement {
    repositories {
        mavenLocal { content { includeGroupAndSubgroups("dev.pintle") } }
        mavenCentral()
    }
}

rootProject.name = "greeter"
