@echo off
rem Runs Pintle from the unpacked archive.
setlocal
set "PINTLE_JAVA=java.exe"
if defined JAVA_HOME set "PINTLE_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if exist "%PINTLE_JAVA%" goto start
if not defined JAVA_HOME where /q java.exe && goto start
echo pintle: java not found: install a Java runtime, 17 or later, or set JAVA_HOME to one 1>&2
exit /b 1

:start
"%PINTLE_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -XX:-CreateCoredumpOnCrash "-XX:ErrorFile=%LOCALAPPDATA%\pintle-crash-%%p.log" "-Dpintle.program=%~f0" -jar "%~dp0..\pintle-cli.jar" %*
exit /b %ERRORLEVEL%
