mod catalogue;
mod keyword;
mod limits;
mod name;
mod rules;
#[cfg(test)]
mod testing;
