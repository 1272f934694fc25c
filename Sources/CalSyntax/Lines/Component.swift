import CalSupport

/// A `BEGIN` … `END` block with its lines and the blocks inside it.
package struct Component: Hashable, Sendable {
    /// In upper case.
    package let name: String
    /// The line of its `BEGIN`, or 0.
    package var number: Int
    package var properties: [ContentLine]
    package var children: [Component] = []

    package init(name: String, number: Int = 0, properties: [ContentLine] = []) {
        self.name = name
        self.number = number
        self.properties = properties
    }

    /// Whether it is one of the components that RFC 5545 gives a `UID`, a `DTSTAMP` and a `STATUS`.
    package var isCalendarEntry: Bool { name == "VEVENT" || name == "VTODO" || name == "VJOURNAL" }

    package var isCancelled: Bool { self["STATUS"]?.keyword == "CANCELLED" }

    /// The first property with that name.
    package subscript(name: String) -> ContentLine? {
        properties.firstIndex { $0.name == name }.map { properties[$0] }
    }

    package func has(_ name: String) -> Bool {
        properties.contains { $0.name == name }
    }

    /// Puts `line` in place of all properties of its name.
    package mutating func set(_ line: ContentLine) {
        let index = properties.firstIndex { $0.name == line.name } ?? properties.count
        properties.removeAll { $0.name == line.name }
        properties.insert(line, at: index)
    }

    /// Calls `body` with every property, those of inner components too.
    package func forEachProperty(_ body: (ContentLine) -> Void) {
        properties.forEach(body)
        for child in children {
            child.forEachProperty(body)
        }
    }

    /// The component with every property transformed, those of inner components too.
    package func mappingProperties(_ transform: (ContentLine) -> ContentLine) -> Component {
        var copy = self
        copy.properties = properties.map(transform)
        copy.children = children.map { $0.mappingProperties(transform) }
        return copy
    }
}

// MARK: - Writing

extension Component {
    /// The component as it is stored and exported.
    package var text: [UInt8] {
        var output: [UInt8] = []
        write(to: &output)
        return output
    }

    /// The text without `DTSTAMP`, which many programs set anew at each export.
    package var textWithoutStamp: [UInt8] {
        var copy = self
        copy.properties.removeAll { $0.name == "DTSTAMP" }
        return copy.text
    }

    /// Text that is the same for any order of lines, parameters and inner components, and for any `DTSTAMP`.
    package var sortedText: [UInt8] {
        let lines = properties.filter { $0.name != "DTSTAMP" }.map { line in
            let parameters = line.parameters.sorted { $0.name < $1.name }
            return Array(ContentLine(wellFormed: line.name, parameters, value: line.value).bytes)
        }

        let parts = (lines + children.map(\.sortedText)).sorted { $0.lexicographicallyPrecedes($1) }
        let block = [Array("BEGIN:\(name)".utf8)] + parts + [Array("END:\(name)".utf8)]
        return Array(block.joined(separator: [.lineFeed]))
    }

    private func write(to output: inout [UInt8]) {
        output.append(folding: ArraySlice("BEGIN:\(name)".utf8))
        for property in properties {
            property.write(to: &output)
        }
        for child in children {
            child.write(to: &output)
        }
        output.append(folding: ArraySlice("END:\(name)".utf8))
    }
}

extension ContentLine {
    /// Appends the line as it is stored and exported.
    package func write(to output: inout [UInt8]) {
        output.append(folding: bytes)
    }
}
