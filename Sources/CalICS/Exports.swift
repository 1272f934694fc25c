// `ICSError`, `ICSWarning` and `ICSLimits` are declared where text is read, and are part of this module's API.
@_exported import CalSyntax
