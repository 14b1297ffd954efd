//! The arguments that select a saved model.

use super::files::load_file;
use crate::checkpoint;
use crate::error::Result;
use crate::model::FinalModel;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A checkpoint from `run --save` or the page, or rules exported as JSON
    #[arg(value_name = "MODEL")]
    pub model_path: PathBuf,
    /// The learner to use from a checkpoint [default: the first]
    #[arg(long, value_name = "ID")]
    learner: Option<String>,
}

impl ModelArgs {
    /// Reads the selected model from its file.
    pub fn load_model(&self) -> Result<FinalModel> {
        load_file(&self.model_path, |bytes| checkpoint::load_model(bytes, self.learner.as_deref()))
    }
}
