import CalSupport

/// The sizes past which input is refused, before anything is changed.
public enum ICSLimits {
    /// All files that are read together, unzipped: 2 GiB.
    public static let inputBytes = 2 << 30
    /// One line with its continuations: 128 MiB, which holds an attachment of about 90 MB.
    public static let lineBytes = 128 << 20
    /// All components that share one `UID`: 256 MiB.
    public static let seriesBytes = 256 << 20
    /// The lines of all components that share one `UID`.
    public static let seriesLines = 4_000_000
    /// Components inside components.
    public static let nesting = 32
    /// The zones that one component or one series names.
    public static let zonesPerSeries = 256
    /// Events and other components in all files that are read together.
    public static let components = 10_000_000
    /// Warnings about all files that are read together.
    public static let warnings = 5_000_000

    package static func exceeded(_ what: String, file: String, line: Int? = nil, remedy: String = "split the file")
        -> ICSError
    {
        ICSError(.limitExceeded, file: file, line: line, "\(what), which is the limit; \(remedy)")
    }

    package static func inputTooLarge(_ file: String) -> ICSError {
        exceeded("the input is larger than \(inputBytes >> 30) GiB", file: file, remedy: "import it in parts")
    }
}
