import CalSupport

/// The terminal as a device.
package enum Terminal {
    /// The width of the terminal on standard output, else `COLUMNS`, else 80.
    package static func columns(environment: [String: String]) -> Int {
        if let size = OpenFile.standardOutput.terminalSize {
            return size.columns
        }
        if let setting = environment["COLUMNS"], let columns = Int(setting) {
            return columns
        }
        return TerminalSize.standard.columns
    }
}
