import CalSupport

/// A duration in lower case, or with blanks around it. It is read as what it plainly means, without a warning.
enum DurationSpelling {
    private static var longestSpelling: Int { 63 }

    /// The duration in upper case and without blanks, or `nil` if it does not start as one does.
    static func tidied(_ written: String) -> String? {
        guard written.utf8.count <= longestSpelling else { return nil }
        let text = written.trimmed.asciiUppercased
        let firstAfterSign = text.utf8.first { $0 != "+" && $0 != "-" }
        guard firstAfterSign == UInt8(ascii: "P") else { return nil }
        return text
    }
}
