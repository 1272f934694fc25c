/// A file after a repair of its whole text. Every line has kept its number.
struct MendedFile {
    /// Lines that were changed for one reason.
    struct Change {
        let kind: ICSWarning.Kind
        let message: String
        /// In ascending order.
        var lines: [Int] = []

        /// Warns once in each component that has such a line, or else at the first of them.
        func warn(in outline: inout Outline) {
            var rest = lines[...]
            var hasWarned = false
            for entry in outline.entries {
                rest = rest.drop { $0 < entry.number }
                guard let line = rest.first else { break }
                guard line <= entry.lastNumber else { continue }
                outline.log.add(kind, line, message)
                hasWarned = true
            }

            if !hasWarned, let line = lines.first {
                outline.log.add(kind, line, message)
            }
        }
    }

    let bytes: [UInt8]
    let changes: [Change]
}
