// On Apple's systems Foundation has `CGRect` and its kin, but their members come from CoreGraphics.
#if canImport(CoreGraphics)
    @_exported import CoreGraphics
#endif
