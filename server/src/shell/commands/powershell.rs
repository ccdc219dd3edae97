//! PowerShell's cmdlets.

pub fn family(name: &str) -> Option<super::Family> {
    (name == "Get-Content").then_some(super::readers::cat)
}
