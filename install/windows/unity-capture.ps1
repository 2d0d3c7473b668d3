# Registers Unity Capture's two filters under a name, or removes them. `signcaption setup` runs this.
# The filters are copied to Target first, because Windows loads them from where they were registered.
param(
    [Parameter(Mandatory)] [string] $Target,
    [string] $Source,
    [string] $Name,
    [switch] $Remove
)
$ErrorActionPreference = 'Stop'

$user = [Security.Principal.WindowsPrincipal] [Security.Principal.WindowsIdentity]::GetCurrent()
if (-not $user.IsInRole([Security.Principal.WindowsBuiltInRole]::Administrator)) {
    $again = "-NoProfile -ExecutionPolicy Bypass -File `"$PSCommandPath`" -Target `"$Target`""
    # The dot keeps the backslash of a drive's root from escaping the quote.
    $again += if ($Remove) { ' -Remove' } else { " -Source `"$Source\.`" -Name `"$Name`"" }
    exit (Start-Process powershell.exe $again -Verb RunAs -WindowStyle Hidden -Wait -PassThru).ExitCode
}

function Invoke-Registrar([IO.FileInfo] $Filter, [string] $Option) {
    $system = if ($Filter.Name -like '*32*') { 'SysWOW64' } else { 'System32' }
    $registrar = Join-Path $env:SystemRoot "$system\regsvr32.exe"
    $result = Start-Process $registrar "/s $Option `"$($Filter.FullName)`"" -Wait -PassThru
    if ($result.ExitCode -ne 0) { exit $result.ExitCode }
}

$pattern = 'UnityCaptureFilter*.dll'
if ($Remove) {
    foreach ($filter in Get-ChildItem -LiteralPath $Target -Filter $pattern) {
        Invoke-Registrar $filter '/u'
        Remove-Item -LiteralPath $filter.FullName
    }
    Remove-Item -LiteralPath $Target
} else {
    New-Item -ItemType Directory -Force -Path $Target | Out-Null
    foreach ($filter in Get-ChildItem -LiteralPath $Source -Filter $pattern) {
        $copy = Copy-Item -LiteralPath $filter.FullName -Destination $Target -Force -PassThru
        Invoke-Registrar $copy "`"/i:UnityCaptureName=$Name`""
    }
}
