@echo off
rem Runs the sidecar, on the Java runtime beside it.
setlocal
set "home=%~dp0.."
for %%j in ("%home%\lib\sidecar-*.jar") do set "jar=%%~j"
"%home%\runtime\bin\java" "@%home%\jvm\common.options" "@%home%\jvm\agent.options" -jar "%jar%" %*
exit /b %errorlevel%
