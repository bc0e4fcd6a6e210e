@echo off
rem Runs a command, as the script beside it does on Linux and macOS. The JVM's options are in ..\jvm.
setlocal
set "home=%~dp0.."
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

set "options=brief"
if "%~1"=="simulate" set "options=simulate"
for %%c in (up demo gateway) do if "%~1"=="%%c" set "options=serve"
if "%~1"=="agent" if "%~2"=="" set "options=agent"

set program=-cp "%home%\lib\*" io.kith.cli.KithCommand %*
if "%options%"=="agent" for %%j in ("%home%\lib\sidecar-*.jar") do set program=-jar "%%~j"
"%java%" "@%home%\jvm\common.options" "@%home%\jvm\%options%.options" %KITH_JAVA_OPTS% %program%
exit /b %errorlevel%
