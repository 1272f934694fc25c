import CalSupport

/// The terminal as a device.
package enum Terminal {
    /// The width of the terminal on standard output, else `COLUMNS`, else 80.
    package static func columns(environment: [String: String]) -> Int {
        OpenFile.standardOutput.terminalSize?.columns ?? environment["COLUMNS"].flatMap { Int($0) } ?? 80
    }

}
