import CalSupport
import Foundation

/// The terminal as a device.
package enum Terminal {
    /// The width of the terminal on standard output, else `COLUMNS`, else 80.
    package static func columns(environment: [String: String]) -> Int {
        size(of: .standardOutput)?.columns ?? environment["COLUMNS"].flatMap { Int($0) } ?? 80
    }

    static func size(of file: OpenFile) -> (columns: Int, rows: Int)? {
        var size = winsize()
        guard ioctl(file.descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
        return (Int(size.ws_col), Int(size.ws_row))
    }
}
