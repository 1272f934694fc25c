import CalSupport

extension Component {
    /// Text that is the same for any order of lines, parameters and inner components, and for any `DTSTAMP`.
    var sortedText: [UInt8] {
        let lines = properties.filter { $0.name != "DTSTAMP" }.map { line in
            let parameters = line.parameters.sorted { $0.name < $1.name }
            return Array(ContentLine(wellFormed: line.name, parameters, value: line.value).spelledOut.utf8)
        }

        let parts = (lines + children.map(\.sortedText)).sorted { $0.lexicographicallyPrecedes($1) }
        let block = [Array("BEGIN:\(name)".utf8)] + parts + [Array("END:\(name)".utf8)]
        return Array(block.joined(separator: [.lineFeed]))
    }
}
