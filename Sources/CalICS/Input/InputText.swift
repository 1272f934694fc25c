/// The text of a calendar file.
struct InputText {
    let beginning: [UInt8]
}

extension ICSInput {
    var text: InputText { InputText(beginning: bytes) }
}
