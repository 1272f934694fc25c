import CLibical
import CalSupport

/// Owns one of libical's properties while it is put together, and has libical serialise it.
package struct PropertyBuilder: ~Copyable {
    private let name: String
    private let property: OpaquePointer?

    /// A property of libical's `kind`, whose line will be called `name`.
    fileprivate init(_ name: String, writtenAs kind: icalproperty_kind) {
        Libical.setUp()
        self.name = name
        property = icalproperty_new(kind)
    }

    /// A property called `name`. If libical does not know the name, it is built as one of the kind `model`.
    package init(_ name: String, orLike model: icalproperty_kind) {
        self.init(name, writtenAs: Libical.propertyKind(named: name) ?? model)
    }

    deinit {
        icalproperty_free(property)
    }

    /// Takes over a new value.
    package mutating func set(_ value: OpaquePointer?) {
        icalproperty_set_value(property, value)
    }

    /// libical makes no value of a time after the year 3000, though it does parse one.
    package mutating func set(_ time: icaltimetype) {
        if time.year > 3000 {
            let text = Libical.string(taking: icaltime_as_ical_string_r(time)) ?? ""
            set(icalvalue_new_from_string(ICAL_DATETIME_VALUE, text))
        } else {
            set(icalvalue_new_datetimedate(time))
        }
    }

    package mutating func set(address: String) {
        set(icalvalue_new_caladdress(address.writableURI))
    }

    package mutating func add(zoneName: String) {
        icalproperty_add_parameter(property, icalparameter_new_tzid(zoneName.writableParameter))
    }

    package mutating func add(commonName: String) {
        icalproperty_add_parameter(property, icalparameter_new_cn(commonName.writableParameter))
    }

    package mutating func add(_ kind: icalparameter_kind, keyword: String) {
        icalproperty_add_parameter(property, icalparameter_new_from_value_string(kind, keyword.uppercased()))
    }

    /// The property as libical writes it, but unfolded, since all lines of an export are folded alike.
    package func line() -> ContentLine {
        let folded = Libical.string(taking: icalproperty_as_ical_string_r(property)) ?? ""
        let line = ContentLine(parsing: ArraySlice(folded.utf8).unfolded, number: 0)

        if let line, line.name == name {
            return line
        }
        return ContentLine(name, line?.parameters ?? [], value: line?.value ?? "")
    }
}

// MARK: - New lines

extension ContentLine {
    /// libical leaves commas and semicolons unescaped in `CATEGORIES`, `RESOURCES` and `X-` properties. So all text
    /// is written as a `COMMENT`, and then renamed. It also writes control characters as they are, and drops a CR.
    package init(_ name: String, text: String) {
        var property = PropertyBuilder(name, writtenAs: ICAL_COMMENT_PROPERTY)
        property.set(icalvalue_new_text(text.withoutControls))
        self = property.line()
    }

    package init(_ name: String, uri: String) {
        var property = PropertyBuilder(name, orLike: ICAL_URL_PROPERTY)
        property.set(icalvalue_new_uri(uri.writableURI))
        self = property.line()
    }

    /// A `STATUS`, a `TRANSP` or the like. The keyword may have any case.
    package init(_ name: String, keyword: String) {
        let kind = Libical.propertyKind(named: name) ?? ICAL_STATUS_PROPERTY
        var property = PropertyBuilder(name, writtenAs: kind)
        property.set(icalvalue_new_from_string(icalproperty_kind_to_value_kind(kind), keyword.uppercased()))
        self = property.line()
    }

    /// libical keeps an integer in 32 bits, so a larger one is written without it.
    package init(_ name: String, integer: Int) {
        guard let small = Int32(exactly: integer) else {
            self.init(name, value: String(integer))
            return
        }
        var property = PropertyBuilder(name, orLike: ICAL_SEQUENCE_PROPERTY)
        property.set(icalvalue_new_integer(small))
        self = property.line()
    }

    /// The offset is in seconds, and less than a day.
    package init(_ name: String, utcOffset: Int) {
        var property = PropertyBuilder(name, orLike: ICAL_TZOFFSETTO_PROPERTY)
        property.set(icalvalue_new_utcoffset(Int32(clamping: utcOffset)))
        self = property.line()
    }
}

extension ContentLine.Parameter {
    /// A parameter whose value is `text`, encoded and quoted by libical as needed.
    package init(_ name: String, text: String) {
        Libical.setUp()
        // libical encodes the text of all parameters alike, and has no kind for most names.
        let parameter = icalparameter_new_cn(text.writableParameter)
        defer { icalparameter_free(parameter) }
        self.init(name: name, value: Libical.writtenValue(of: parameter) ?? "")
    }
}

extension String {
    /// Some versions of libical do not encode the caret itself, so that `^n` in a name would read back as a line break.
    private static let libicalForgetsCarets: Bool = {
        let parameter = icalparameter_new_cn("^")
        defer { icalparameter_free(parameter) }
        return Libical.writtenValue(of: parameter) == "^"
    }()

    fileprivate var writableParameter: String {
        guard Self.libicalForgetsCarets else { return withoutControls }
        return withoutControls.fields(separatedBy: "^").joined(separator: "^^")
    }

    /// libical writes a line break in a URI as it is, which starts a new property. Controls are percent-encoded.
    fileprivate var writableURI: String {
        let bytes = utf8.flatMap { byte in
            byte < .space ? Array(("%" + Int(byte).hex(paddedTo: 2, uppercase: true)).utf8) : [byte]
        }
        return String(utf8: bytes)
    }
}

// MARK: - Lines from written pieces

// The pieces were written by libical or by a file. They do not go through libical again, since it would change or
// drop the parameters and escapes that it does not know.
extension ContentLine {
    /// Nothing in the arguments can end the line or start another.
    package init(_ name: String, _ parameters: [Parameter] = [], value: String) {
        let name = name.safeName
        let isDelimiter = name == "BEGIN" || name == "END"
        self.init(wellFormed: isDelimiter ? "X-" + name : name, parameters.map(\.safe), value: value)
    }

    /// The same line with one parameter replaced, added or, with `nil`, removed.
    package func setting(_ name: String, to parameter: Parameter?) -> ContentLine {
        ContentLine(self.name, parameters(replacing: name, with: parameter), value: value)
    }
}

extension ContentLine.Parameter {
    /// A value that is not well formed is taken for text, and encoded.
    fileprivate var safe: Self {
        let bytes = ArraySlice(value.utf8)
        let isWellFormed =
            ParameterScanner.endOfValue(in: bytes) == bytes.endIndex && !bytes.contains(where: \.isLineEnd)
        return isWellFormed ? Self(name: name.safeName, value: value) : Self(name.safeName, text: value)
    }
}

extension String {
    fileprivate var safeName: String {
        let bytes = utf8.filter(\.isNameByte).map(\.uppercased)
        return bytes.isEmpty ? "X-UNNAMED" : String(utf8: bytes)
    }
}
